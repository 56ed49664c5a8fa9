// Reads the numbers that contents.py packed.
import { once } from "./game.js";

/** A function from an index to its number, in a column of big-endian numbers in base64. */
export function columnReader({ size, bytes }) {
  const binary = once(() => atob(bytes));
  return (index) => {
    let value = 0;
    for (let at = 0; at < size; at++) value = value * 256 + binary().charCodeAt(index * size + at);
    return value;
  };
}

/** The value of a positive half-precision float, in units of the smallest one. */
export function fromHalfFloat(bits) {
  const [exponent, fraction] = [bits >> 10, bits & 1023];
  return exponent ? (1024 + fraction) * (1 << (exponent - 1)) : fraction;
}
