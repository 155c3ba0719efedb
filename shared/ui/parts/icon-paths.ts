const circle = (x: number, y: number, radius: number): string =>
  `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`

/** Strokes on a 16 by 16 grid. */
export const ICON_PATHS = {
  shoot:
    'M8 14.5V8.6M8 8.6C8 4.7 10.2 2.4 14.4 2.4 14.4 6.3 12.2 8.6 8 8.6ZM8 11C8 7.6 5.6 5.6 1.6 5.6 1.6 9 4 11 8 11Z',
  chevron: 'M4.5 6.5 8 10l3.5-3.5',
  progress: 'M8 2a6 6 0 1 1-6 6',
  branch: `${circle(4.5, 3.5, 1.5)}${circle(4.5, 12.5, 1.5)}${circle(11.5, 4.5, 1.5)}M4.5 5v6M11.5 6c0 3-7 1.5-7 5`,
  merge: `${circle(4.5, 3.5, 1.5)}${circle(4.5, 12.5, 1.5)}${circle(12, 9, 1.5)}M4.5 5v6M4.5 5c0 3 3 4 6 4`,
  search: `${circle(7, 7, 4.5)}M10.5 10.5L14 14`,
  filter: 'M2 4h12M4.5 8h7M6.5 12h3',
  note: 'M3 2.5h10v7.5l-3.5 3.5H3zM13 10H9.5v3.5M5.5 5.5h5M5.5 8h2.5',
  file: 'M4 2h5l3.5 3.5V14H4zM9 2v3.5h3.5',
  edit: 'M2.5 13.5l.7-3.2L11 2.5L13.5 5l-7.8 7.8zM9.5 4L12 6.5',
  trash: 'M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.6 9h6.8l.6-9M6.7 7v4M9.3 7v4',
  download: 'M8 2v8M5 7.5l3 3l3-3M2.5 11v2.5h11V11',
  copy: 'M5.5 5.5h8v8h-8zM10.5 5.5v-3h-8v8h3',
  check: 'M3 8.5l3.3 3.3L13 4.5',
  close: 'M4 4l8 8M12 4l-8 8',
  back: 'M10 3L5 8l5 5',
  forward: 'M3 8h10M9.5 4.5L13 8l-3.5 3.5',
  open: 'M9 2.5h4.5V7M13.5 2.5L7.5 8.5M11.5 9.5v4h-9v-9h4',
  stop: `${circle(8, 8, 5.5)}M4.2 11.8l7.6-7.6`,
  alert: `${circle(8, 8, 6)}M8 4.8v3.7M8 11v.1`,
  chat: 'M2.5 3h11v8H7l-3 2.5V11H2.5z',
  pulse: 'M1.5 8h3l2-5l3 10l2-5h3',
  pause: 'M5.5 3.5v9M10.5 3.5v9',
  play: 'M4.5 3v10l8-5z',
  retry: 'M13.5 8a5.5 5.5 0 1 1-1.8-4.1M12.5 1.5v3h-3',
  sun: `${circle(8, 8, 2.8)}M8 1.2v1.3M8 13.5v1.3M1.2 8h1.3M13.5 8h1.3M3.2 3.2l.9.9M11.9 11.9l.9.9M3.2 12.8l.9-.9M11.9 4.1l.9-.9`,
  moon: 'M13.5 9.5A5.8 5.8 0 0 1 6.5 2.5a5.8 5.8 0 1 0 7 7z',
}

export type IconName = keyof typeof ICON_PATHS
