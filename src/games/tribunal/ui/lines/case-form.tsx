// Writing a secret case in the lobby.

import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import * as v from 'valibot';
import { language } from '../../../kit/context.ts';
import { createRandom } from '../../../kit/random.ts';
import { openSave } from '../../../kit/saves.ts';
import type { WritingView } from '../../engine/writing-view.ts';
import { lineText } from '../../line-texts.ts';
import type { WrittenCase } from '../../rules/lines.ts';
import { type Line, StoredLineSchema, tidyText } from '../../rules/lines.ts';
import { READY_CASES, READY_TITLES } from '../../rules/ready-lines.ts';
import { Face } from '../shared/art.tsx';
import { Actions, Button, Prompt, Screen } from '../shared/layout.tsx';
import { t } from '../shared/text.ts';
import { LineField, writingText } from './line-field.tsx';

const DraftSchema = v.object({ text: v.nullable(StoredLineSchema), title: v.nullable(StoredLineSchema) });
type CaseDraft = v.InferOutput<typeof DraftSchema>;

/** By alias, so that a case that the start of a game cut short is still there in the next lobby. */
const save = openSave({
  name: 'caseDrafts',
  version: 1,
  schema: v.array(v.object({ alias: v.string(), ...DraftSchema.entries })),
});

export function hasCaseDraft(alias: string): boolean {
  return save.load()?.some((draft) => draft.alias === alias && (draft.text || draft.title)) ?? false;
}

function storeCaseDraft(alias: string, draft: CaseDraft | null): void {
  const others = (save.load() ?? []).filter((other) => other.alias !== alias);
  save.store(draft ? [...others, { ...draft, alias }] : others);
}

function draftOf({ text, title }: WrittenCase): CaseDraft {
  return { text: { text }, title: { text: title } };
}

/** Puts a case that was sent, and not taken, back in its writer's form, unless they have begun another. */
export function restoreCaseDraft(alias: string, written: WrittenCase): void {
  if (!hasCaseDraft(alias)) storeCaseDraft(alias, draftOf(written));
}

function useCaseDraft(alias: string): [CaseDraft | undefined, (draft: CaseDraft | null) => void] {
  const [, redraw] = useState({});
  const change = (draft: CaseDraft | null): void => {
    storeCaseDraft(alias, draft);
    redraw({});
  };
  return [save.load()?.find((draft) => draft.alias === alias), change];
}

interface CaseFormProps {
  alias: string;
  /** The player's case that is in the deck already. */
  written: WrittenCase | null;
  /** Null takes the case back. */
  onWrite(written: WrittenCase | null): void;
  /** With it, the form ends in the screen's action bar. */
  onBack?(): void;
  /** Shown under the fields. */
  children?: ComponentChildren;
}

/** The two fields or, once the case is sent, what they held. A case left without a title gets a ready one. */
export function CaseForm({ alias, written, onWrite, onBack, children }: CaseFormProps): JSX.Element {
  const [draft, setDraft] = useCaseDraft(alias);
  if (written && !draft) {
    const reopen = (): void => setDraft(draftOf(written));
    const withdraw = (): void => {
      reopen();
      onWrite(null);
    };
    return (
      <div class="case-form">
        <div class="case paper">
          <p dir="auto">{written.text}</p>
          <bdi>{written.title}</bdi>
        </div>
        <small class="hint" role="status">
          {writingText('caseSent')}
        </small>
        <div class="choices">
          <Button name="editCase" onClick={reopen}>
            {writingText('editCase')}
          </Button>
          <Button name="withdrawCase" onClick={withdraw}>
            {writingText('withdrawCase')}
          </Button>
        </div>
      </div>
    );
  }

  const { text = null, title = null } = draft ?? {};
  const words = (line: Line | null): string => (line ? tidyText(lineText(line, language)) : '');
  const send = (): void => {
    const readyTitle = { key: createRandom(words(text)).pick(READY_TITLES) };
    onWrite({ text: words(text), title: words(title) || words(readyTitle) });
    setDraft(null);
  };
  const sendButton = (
    <Button name="sendCase" primary disabled={!words(text)} onClick={send}>
      {writingText('sendCase')}
    </Button>
  );
  return (
    <>
      <div class="case-form">
        <LineField
          name="caseText"
          label={writingText('writeCase')}
          placeholder={writingText('caseExample')}
          value={text}
          ready={READY_CASES}
          onChange={(changed) => setDraft({ text: changed, title })}
        />
        <LineField
          name="caseTitle"
          label={writingText('caseTitle')}
          value={title}
          ready={READY_TITLES}
          onChange={(changed) => setDraft({ text, title: changed })}
        />
        {children}
        {!onBack && sendButton}
      </div>
      {onBack && (
        <Actions>
          <BackButton onBack={onBack} />
          {sendButton}
        </Actions>
      )}
    </>
  );
}

interface CaseScreenProps extends Pick<CaseFormProps, 'alias' | 'onWrite' | 'children'> {
  onBack(): void;
}

function BackButton({ onBack }: Pick<CaseScreenProps, 'onBack'>): JSX.Element {
  return (
    <Button name="back" onClick={onBack}>
      {t('back')}
    </Button>
  );
}

/** The form on a screen of its own, which closes as soon as the case is sent. */
export function CaseScreen({ onWrite, ...form }: CaseScreenProps): JSX.Element {
  const write = (written: WrittenCase | null): void => {
    onWrite(written);
    form.onBack();
  };
  return (
    <Screen name="writeCase">
      <Prompt text={writingText('noPeeking', { alias: form.alias })} />
      <CaseForm {...form} written={null} onWrite={write} />
    </Screen>
  );
}

/**
 * For a screen that anyone may press. It waits for the writer, as a ballot does. It never shows a case that was sent,
 * nor whether there is one.
 */
export function SharedCaseScreen(props: CaseScreenProps): JSX.Element {
  const { alias, onWrite, onBack } = props;
  const [isOpen, setOpen] = useState(false);
  const withdraw = (): void => {
    onWrite(null);
    onBack();
  };
  if (isOpen) {
    return (
      <CaseScreen {...props}>
        <small class="hint">{writingText('caseReplaces')}</small>
        <Button name="withdrawCase" onClick={withdraw}>
          {writingText('withdrawCase')}
        </Button>
      </CaseScreen>
    );
  }
  return (
    <Screen name="awaitWriter">
      <div class="message">
        <Face alias={alias} mood="smug" />
        <Prompt text={writingText('noPeeking', { alias })} />
      </div>
      <Actions>
        <BackButton onBack={onBack} />
        <Button name="showCase" primary onClick={() => setOpen(true)}>
          {t('itsMe', { alias })}
        </Button>
      </Actions>
    </Screen>
  );
}

/** Opens a `SharedCaseScreen`. It looks the same whether or not this player has written one. */
export function WriteCaseButton({ alias, onClick }: { alias: string; onClick(): void }): JSX.Element {
  return (
    <Button name="writeCase" label={`${writingText('writeCase')}: ${alias}`} onClick={onClick}>
      {writingText('caseText')}
    </Button>
  );
}

export function CaseCount({ writing }: { writing?: WritingView }): JSX.Element | null {
  if (!writing) return null;
  return (
    <p class="case-count" role="status" key={writing.caseCount}>
      {writingText('caseCount', { number: writing.caseCount })}
    </p>
  );
}
