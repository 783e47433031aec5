/** Lets a mouse, pen or finger draw on a canvas. `onChange` gets the strokes, each a list of [x, y]. */
export function createPad(canvas, onChange) {
  const context = canvas.getContext("2d");
  let strokes = [];

  function repaint() {
    context.reset();
    Object.assign(context, { lineWidth: 10, lineCap: "round", lineJoin: "round", strokeStyle: "#3b82f6" });
    for (const stroke of strokes) {
      context.moveTo(...stroke[0]);
      for (const point of stroke) context.lineTo(...point);
    }
    context.stroke();
    onChange(strokes);
  }

  function extend({ offsetX, offsetY }) {
    const scale = canvas.width / canvas.clientWidth;
    strokes.at(-1)?.push([offsetX * scale, offsetY * scale]);
    repaint();
  }

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    strokes.push([]);
    extend(event);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (canvas.hasPointerCapture(event.pointerId)) extend(event);
  });
  return {
    clear() {
      strokes = [];
      repaint();
    },
  };
}
