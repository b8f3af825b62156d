interface Memory<Key, Value> {
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

/** Works out each key's value once. Use a `WeakMap` where the keys are objects that come and go. */
export function remembering<Key, Value>(
  memory: NoInfer<Memory<Key, Value>>,
  work: (key: Key) => Value,
): (key: Key) => Value {
  return (key) => {
    let value = memory.get(key);
    if (value === undefined) {
      value = work(key);
      memory.set(key, value);
    }
    return value;
  };
}
