import { notify } from '../state/notices.ts';

export function download(name: string, content: BlobPart): void {
  const link = Object.assign(document.createElement('a'), {
    download: name,
    href: URL.createObjectURL(new Blob([content])),
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Spreadsheets take a file for UTF-8 only if it starts with a byte order mark. */
export const downloadCsv = (name: string, csv: string): void => download(name, `\ufeff${csv}`);

export function chooseFiles(multiple: boolean): Promise<File[]> {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple, hidden: true });
  return new Promise<File[]>((resolve) => {
    input.addEventListener('change', () => resolve([...(input.files ?? [])]));
    input.addEventListener('cancel', () => resolve([]));
    document.body.append(input);
    input.click();
  }).finally(() => input.remove());
}

export async function copy(text: string, confirmation = 'Copied.'): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    notify(confirmation);
  } catch {
    prompt('The browser keeps the clipboard closed. Copy this by hand:', text);
  }
}

const STYLES = [
  'fill',
  'fill-opacity',
  'stroke',
  'stroke-width',
  'stroke-opacity',
  'stroke-dasharray',
  'stroke-linecap',
  'opacity',
  'font-size',
  'font-weight',
  'font-family',
  'text-anchor',
  'paint-order',
];

/** A chart as a file of its own, with the styles that the page gives it written in. */
export function downloadChart(name: string, chart: SVGSVGElement): void {
  const clone = chart.cloneNode(true) as SVGSVGElement;
  const copies = [clone, ...clone.querySelectorAll<SVGElement>('*')];
  [chart, ...chart.querySelectorAll('*')].forEach((element, index) => {
    const style = getComputedStyle(element);
    for (const property of STYLES) copies[index].setAttribute(property, style.getPropertyValue(property));
    copies[index].removeAttribute('class');
  });
  clone.style.background = getComputedStyle(chart.closest('.card') ?? document.body).backgroundColor;
  download(`${name}.svg`, new XMLSerializer().serializeToString(clone));
}

/** Browsers refuse a canvas that is much wider than this. */
const WIDEST_CANVAS = 16_000;

export async function pngOf(svg: string): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svg)}`;
  await image.decode();
  const scale = Math.min(2, WIDEST_CANVAS / image.width);
  const canvas = new OffscreenCanvas(image.width * scale, image.height * scale);
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
