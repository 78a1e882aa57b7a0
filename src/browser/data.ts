import {
  DATA_PROPERTY,
  type DataFiles,
  RECORDS_PER_FILE,
  type SearchData,
  type ShippedProse,
} from '../site/search-data.js';
import { one } from './elements.js';

const loading = new Map<string, Promise<unknown>>();

/**
 * Loads a data file through a script element. Each file is loaded once, but a failed load is retried on the next call.
 */
function load<Data>(file: string): Promise<Data> {
  const data =
    loading.get(file) ??
    new Promise((resolve, reject) => {
      const script = Object.assign(document.createElement('script'), { src: file, charset: 'utf-8' });
      script.onload = () => resolve(Reflect.get(script, DATA_PROPERTY));
      script.onerror = () => {
        loading.delete(file);
        reject(new Error(`${file} could not be loaded`));
      };
      document.head.append(script);
    });
  loading.set(file, data);
  return data as Promise<Data>;
}

/** The data file names come from the page itself, so a page never loads data from another build of the site. */
const files: DataFiles = JSON.parse(one('.lists').dataset.files ?? '');

export const loadTerms = (): Promise<SearchData['terms']> =>
  Promise.all(files.terms.map((file) => load<SearchData['terms']>(file))).then((parts) => parts.flat());

export async function loadText(order: number): Promise<ShippedProse | undefined> {
  const file = files.text[Math.floor(order / RECORDS_PER_FILE.text)] ?? '';
  return (await load<SearchData['text']>(file))[order % RECORDS_PER_FILE.text];
}
