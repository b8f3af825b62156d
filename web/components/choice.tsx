import "./choice.css";

const duration = (ms: unknown) =>
  ms === 0 ? "none" : Number(ms) < 60_000 ? `${Number(ms) / 1000} s` : `${Number(ms) / 60_000} min`;

interface Props<Value> {
  legend: string;
  name: string;
  values: readonly Value[];
  usual: Value;
  /** By default, the values are times in milliseconds. */
  write?(value: Value): string;
  onChoose?(value: Value): void;
}

/** A row of radio buttons, for a form of the class `choices`. */
export const Choice = <Value extends string | number>({
  legend,
  name,
  values,
  usual,
  write = duration,
  onChoose,
}: Props<Value>) => (
  <fieldset>
    <legend>{legend}</legend>
    {values.map((value) => (
      <label key={value}>
        <input
          type="radio"
          name={name}
          value={value}
          defaultChecked={value === usual}
          onChange={() => onChoose?.(value)}
        />
        {write(value)}
      </label>
    ))}
  </fieldset>
);
