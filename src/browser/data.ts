import { unique } from '../base/collections.js';
import { DELIVERY, dataFile, RECORDS_PER_FILE, type SearchData, type ShippedProse } from '../site/search-data.js';

const loading = new Map<string, Promise<unknown>>();

/** Once for each file, unless it failed. */
function load<Data>(file: string): Promise<Data> {
  const data =
    loading.get(file) ??
    new Promise((resolve, reject) => {
      const script = Object.assign(document.createElement('script'), { src: file, charset: 'utf-8' });
      script.onload = () => resolve(Reflect.get(script, DELIVERY));
      script.onerror = () => {
        loading.delete(file);
        reject(new Error(`${file} could not be loaded`));
      };
      document.head.append(script);
    });
  loading.set(file, data);
  return data as Promise<Data>;
}

/** Of a site with this many records. */
export async function loadTerms(records: number): Promise<SearchData['terms']> {
  const files = unique(Array.from({ length: records }, (_, order) => dataFile('terms', order)));
  return (await Promise.all(files.map((file) => load<SearchData['terms']>(file)))).flat();
}

export async function loadText(order: number): Promise<ShippedProse | undefined> {
  return (await load<SearchData['text']>(dataFile('text', order)))[order % RECORDS_PER_FILE.text];
}
