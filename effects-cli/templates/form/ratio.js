// Exact fractions. They fit and saturate as those of the runtime's `exact` do.

/** @import { Ratio, Rounding } from "./types.js" */

export const MILLION = 1_000_000n;
/** The most that a numerator or a denominator can be. */
export const GREATEST = (1n << 127n) - 1n;

/** @type {(number: bigint) => bigint} */
export const magnitude = (number) => (number < 0n ? -number : number);

/** @type {(number: bigint, least: bigint, greatest: bigint) => bigint} */
export const clamped = (number, least, greatest) => (number > greatest ? greatest : number < least ? least : number);

/** @type {(number: bigint) => bigint} */
export const saturated = (number) => clamped(number, -GREATEST, GREATEST);

/** @type {(number: bigint | number) => Ratio} */
export const whole = (number) => ({ numerator: saturated(BigInt(number)), denominator: 1n });

export const ZERO = whole(0);
export const ONE = whole(1);

/**
 * The fraction in lowest terms, or the last of its continued fractions that fits. Over 0, it is 0.
 * @type {(numerator: bigint, denominator: bigint) => Ratio}
 */
export function ratio(numerator, denominator) {
  if (denominator === 0n) return ZERO;
  const sign = numerator < 0n === denominator < 0n ? 1n : -1n;
  let [dividend, divisor] = [magnitude(numerator), magnitude(denominator)];
  let [previous, closest] = [
    [0n, 1n],
    [1n, 0n],
  ];
  while (divisor !== 0n) {
    const quotient = dividend / divisor;
    const next = [quotient * closest[0] + previous[0], quotient * closest[1] + previous[1]];
    if (next[0] > GREATEST || next[1] > GREATEST) break;
    [previous, closest, dividend, divisor] = [closest, next, divisor, dividend % divisor];
  }
  return closest[1] === 0n ? whole(sign * GREATEST) : { numerator: sign * closest[0], denominator: closest[1] };
}

/** @type {(text: string) => Ratio} */
export function storedRatio(text) {
  const [numerator, denominator = "1"] = text.split("/");
  return { numerator: BigInt(numerator), denominator: BigInt(denominator) };
}

/** @type {(a: Ratio, b: Ratio) => Ratio} */
export const plus = (a, b) =>
  ratio(a.numerator * b.denominator + b.numerator * a.denominator, a.denominator * b.denominator);

/** @type {(a: Ratio) => Ratio} */
export const negated = (a) => ({ numerator: -a.numerator, denominator: a.denominator });

/** @type {(a: Ratio, b: Ratio) => Ratio} */
export const minus = (a, b) => plus(a, negated(b));

/** @type {(a: Ratio, b: Ratio) => Ratio} */
export const times = (a, b) => ratio(a.numerator * b.numerator, a.denominator * b.denominator);

/** @type {(a: Ratio, b: Ratio) => Ratio} */
export const over = (a, b) => ratio(a.numerator * b.denominator, a.denominator * b.numerator);

/** @type {(a: Ratio, b: Ratio) => Ratio} */
export function modulo(a, b) {
  if (b.numerator === 0n) return a;
  const [dividend, divisor] = [a.numerator * b.denominator, b.numerator * a.denominator];
  return ratio(((dividend % divisor) + divisor) % divisor, a.denominator * b.denominator);
}

/**
 * -1, 0 or 1, for sorting.
 * @type {(a: Ratio, b: Ratio) => number}
 */
export const compare = (a, b) => Math.sign(Number(a.numerator * b.denominator - b.numerator * a.denominator));

/**
 * The divisor is above 0.
 * @type {(dividend: bigint, divisor: bigint, rounding: Rounding) => bigint}
 */
export function divided(dividend, divisor, rounding) {
  const remainder = dividend % divisor;
  const goesAwayFromZero = {
    floor: remainder < 0n,
    ceil: remainder > 0n,
    trunc: false,
    round: 2n * magnitude(remainder) >= divisor,
    round_half_down: 2n * magnitude(remainder) > divisor,
  }[rounding];
  return dividend / divisor + (goesAwayFromZero ? (dividend < 0n ? -1n : 1n) : 0n);
}

/**
 * `amount * factor`, rounded to a multiple of `unit` in the same step.
 * @type {(amount: bigint, factor: Ratio, rounding?: Rounding, unit?: bigint) => bigint}
 */
export const scaled = (amount, factor, rounding = "trunc", unit = 1n) =>
  saturated(divided(amount * factor.numerator, factor.denominator * unit, rounding) * unit);

/** @type {(number: Ratio) => bigint} */
export const millionths = (number) => scaled(MILLION, number);

/** @type {(count: bigint) => Ratio} */
export const fromMillionths = (count) => ratio(count, MILLION);
