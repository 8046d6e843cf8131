<?xml version="1.0" encoding="UTF-8"?>
<!-- A badge, as an editor exported it. -->
<svg width="120" height="40" viewBox="0 0 120 40">
  <title>Build status: it's green</title>
  <defs>
    <linearGradient id="shine" x2="0" y2="100%">
      <stop offset="0" stop-color="#bbb" stop-opacity=".1"/>
      <stop offset="1" stop-opacity=".1"/>
    </linearGradient>
    <clipPath id="corners"><rect width="120" height="40" rx="6"/></clipPath>
  </defs>
  <g clip-path="url(#corners)">
    <rect width="60" height="40" fill="#555"/>
    <g transform="translate(60, 0)">
      <rect id="shine" width="60" height="40" fill="url(#shine)"/>
    </g>
  </g>
  <g font-family="Verdana, sans-serif" font-size="14">
    <text x="10" y="25">build &amp; <tspan font-weight="bold">test</tspan></text>
    <text x="70" y="25">passing</text>
  </g>
</svg>
