/** A network's output by the textbook: every input, every unit, one at a time. */
export function runPlainly(network, { count, indices, values }) {
  let below = new Array(network[0].weights.length / network[0].width - 1).fill(0);
  for (let n = 0; n < count; n++) below[indices[n]] += values[n];
  for (const layer of network) below = runLayer(layer, below, layer !== network.at(-1));
  return below[0];
}

function runLayer({ width, weights }, inputs, rectifies) {
  const outputs = [];
  for (let unit = 0; unit < width; unit++) {
    let sum = weights[inputs.length * width + unit];
    for (let input = 0; input < inputs.length; input++) sum += inputs[input] * weights[input * width + unit];
    outputs.push(rectifies ? Math.max(0, sum) : sum);
  }
  return outputs;
}

/** The inputs of the seat on turn. */
export function inputsOf({ game, encoding }, position) {
  const inputs = { count: 0, indices: new Int32Array(256), values: new Float64Array(256) };
  encoding.survey(position);
  encoding.describeSeat(position, game.turn(position), inputs);
  return inputs;
}
