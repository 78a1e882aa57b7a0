import {
  DELIVERY,
  RECORDS_PER_FILE,
  type SearchData,
  type ShippedProse,
  TERMS_FILE,
  textFileOf,
} from '../site/search-data.js';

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

export const loadTerms = (): Promise<SearchData['terms']> => load(TERMS_FILE);

export async function loadText(order: number): Promise<ShippedProse | undefined> {
  return (await load<SearchData['text']>(textFileOf(order)))[order % RECORDS_PER_FILE];
}
