export interface Item {
  name: string;
  cents: number;
  quantity: number;
}

export function formatCents(cents: number): string {
  return `$${(cents / 100).toFixed(2)}`;
}
