import { cpus } from "node:os";

export const holds = ({ own, other, must = 0 }) => other / own >= must;

export function tables({ compared = [], features = [], commands = [] }) {
  const comparison = (row) => [
    row.work,
    row.peer,
    `${figure(row.own)} ${row.unit}`,
    `${figure(row.other)} ${row.unit}`,
    `${ratio(row.other / row.own)}${holds(row) ? "" : " (missed)"}`,
    row.must ? ratio(row.must) : "",
  ];
  const feature = ({ title, ...figures }) => [title, ...Object.values(figures).map(figure)];
  return [
    `Measured with Node ${process.versions.node} on ${process.platform}, ${cpus().length} cores (${cpus()[0].model}).`,
    table(["Work", "Beside", "Toolcheck", "Peer", "Toolcheck is", "Must be"], compared.map(comparison)),
    table(
      ["After an edit (ms)", "Diagnostics", "With fixes", "Hover", "Completion", "Rename", "Memory (MB)"],
      features.map(feature),
    ),
    table(["`toolcheck check`", "Time (ms)", "Peak memory (MB)"], commands.map(feature)),
  ].join("\n\n");
}

function table(head, rows) {
  return [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

function figure(value) {
  return (
    value?.toLocaleString("en", value < 100 ? { maximumSignificantDigits: 2 } : { maximumFractionDigits: 0 }) ?? ""
  );
}

function ratio(value) {
  return value >= 1 ? `${figure(value)}x better` : `within ${figure(1 / value)}x`;
}
