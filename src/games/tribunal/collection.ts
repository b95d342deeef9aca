import { openSave, type Save, type SaveFormat } from '../kit/saves.ts';

/** A save for what players gather. What storage refuses lasts as long as the page, to be played and exported. */
export function openCollection<Data>(format: SaveFormat<Data>): Save<Data> {
  const save = openSave(format);
  let unsaved: Data | null = null;
  return {
    load: () => unsaved ?? save.load(),
    store: (data) => {
      unsaved = save.store(data) ? null : data;
      return unsaved === null;
    },
    erase: () => {
      unsaved = null;
      save.erase();
    },
  };
}
