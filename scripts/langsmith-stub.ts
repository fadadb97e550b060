// Stands in for `langsmith` in every bundle, so that no code which could upload a trace is shipped.

/** LangChain also keeps a node's configuration on one of these, so it must hold what it is given. */
export class RunTree {
  extra: object = {};

  constructor(fields: object) {
    Object.assign(this, fields);
  }
}

/** LangChain asks this before it looks at the environment, and so never starts a tracer. */
export const getCurrentRunTree = (): object => ({ tracingEnabled: false });
export const isRunTree = (value: unknown): boolean => value instanceof RunTree;
export const isTraceableFunction = (): boolean => false;
export const convertToDottedOrderFormat = (): object => ({});
export const Client = Object;
