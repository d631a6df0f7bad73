// Plots for the benchmarks' reports, as the text of SVG files.
export { type Bar, type BarPlot, barPlot } from './bar-plot.ts';
export { type LinePlot, linePlot, type Point } from './line-plot.ts';
