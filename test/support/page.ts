import { JSDOM } from 'jsdom';

export function parsePage(html: string) {
  const { document } = new JSDOM(html).window;
  const texts = (selector: string) =>
    [...document.querySelectorAll(selector)].map((node) => node.textContent.trim());
  const links = (selector: string) =>
    [...document.querySelectorAll(selector)].map((node) => node.getAttribute('href'));
  const scores = (within = 'table') =>
    [...document.querySelectorAll(`${within} data`)].map((node) => Number(node.value));
  return { document, texts, links, scores, text: document.body.textContent };
}
