// Runs in a page before its own scripts. Lists the labels that canvases draw, and cuts off the one that `cutLabel` names.
window.chartLabels = new Map();
{
  const { fillText } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.fillText = function (text, x, y, ...rest) {
    const canvas = [...document.querySelectorAll("canvas")].indexOf(this.canvas);
    const ink = this.measureText(text);
    const [left, top] = [x - ink.actualBoundingBoxLeft, y - ink.actualBoundingBoxAscent];
    const height = ink.actualBoundingBoxAscent + ink.actualBoundingBoxDescent;
    const at = this.getTransform().transformPoint({ x: left, y: top });
    const name = `${canvas} ${text}`;
    window.chartLabels.set(name, { canvas, text: `${text}`, x: at.x, y: at.y, width: ink.width, height });
    this.save();
    if (name === window.cutLabel?.name) {
      const { across, down } = window.cutLabel;
      const kept = new Path2D();
      kept.rect(left - 1, top - 1, across * (ink.width + 2), down * (height + 2));
      this.clip(kept);
    }
    fillText.call(this, text, x, y, ...rest);
    this.restore();
  };
}
