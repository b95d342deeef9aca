export interface Row {
  name: string;
  target: string;
  cells: { text: string; met: boolean }[];
}

/** Prints each row as soon as it is measured, as Markdown. Returns whether every target was met. */
export function printTable(header: string[], rows: Iterable<Row>): boolean {
  const print = (cells: string[]): void => console.log(`| ${cells.join(' | ')} |`);
  console.log();
  print(header);
  print(header.map(() => '---'));
  let allMet = true;
  for (const { name, target, cells } of rows) {
    print([name, target, ...cells.map(({ text, met }) => (met ? text : `${text} MISSED`))]);
    allMet &&= cells.every(({ met }) => met);
  }
  return allMet;
}
