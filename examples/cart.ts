import { formatCents, type Item } from "./money";

export class Cart {
  constructor(private items: Item[]) {}

  /**
   * The price of every Item in the cart, written with formatCents.
   * @example new Cart([{ name: "pen", cents: 150, quantity: 2 }]).total() // => "$3.00"
   */
  total(): string {
    throw new Error("Not implemented");
  }
}
