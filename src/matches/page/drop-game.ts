// In the lobby, a file that is chosen or dropped anywhere on the page is added at once.

export function takeDroppedGames(): void {
  const input = document.querySelector<HTMLInputElement>('#add-game input[type=file]');
  if (!input) return;
  input.addEventListener('change', () => input.files?.length && input.form?.requestSubmit());
  for (const type of ['dragover', 'drop'] as const) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      if (type !== 'drop') return;
      input.files = event.dataTransfer.files;
      input.form?.submit();
    });
  }
}
