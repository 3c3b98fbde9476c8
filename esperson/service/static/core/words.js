// Numbers, dates and reasons, as people read them.

const REASONS = {
  tie: "Several records fit about equally well",
  conflict: "The facts conflict with the closest record",
  "too little evidence": "There is too little evidence for any record",
  "no candidate": "No record has a name like this",
};

export const figure = (number) => number.toLocaleString("en");

export const count = (number, one, many = `${one}s`) => `${figure(number)} ${number === 1 ? one : many}`;

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** Never rounds to certainty, either way. The paper's method gives a score, which has no upper bound. */
export function confidence(value) {
  if (value > 1) return value.toFixed(1);
  return value < 0.01 ? "<1%" : `${value === 1 ? 100 : Math.min(Math.round(value * 100), 99)}%`;
}

export const day = (date) => date.slice(0, 10);

export const moment = (time) => new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });

export const whyNoRecord = (reason) => REASONS[reason] ?? REASONS["too little evidence"];
