import { type Context, createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Visit } from '../site.ts';

export const VisitContext: Context<Visit> = createContext(undefined as unknown as Visit);

/** The request that a view is being drawn for. */
export function useVisit(): Visit {
  return useContext(VisitContext);
}
