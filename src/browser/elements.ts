export const one = <Found extends HTMLElement>(selector: string): Found => document.querySelector(selector) as Found;
export const all = <Found extends HTMLElement>(selector: string): Found[] => [
  ...document.querySelectorAll<Found>(selector),
];
