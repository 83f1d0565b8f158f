export const BOOK_STYLE = `
@page { margin: 22mm 20mm; @bottom-center { content: counter(page); font: 9pt Georgia, serif; } }
@page :first { @bottom-center { content: none; } }
body { max-width: 36em; margin: 0 auto; padding: 0 1em; color: #222; background: #fff;
  font: 11.5pt/1.55 Literata, "Iowan Old Style", Georgia, serif; overflow-wrap: break-word; }
header { padding: 7em 0 3em; text-align: center; }
header h1 { margin: 0; font-size: 2.6em; font-weight: normal; }
nav { break-after: page; }
nav a { margin-right: .6em; text-decoration: none; }
a { color: inherit; }
.year { margin: 2em 0 0; font-size: 2.4em; font-weight: normal; text-align: center; break-before: page; }
.month { margin: 1.8em 0 .6em; border-bottom: 1px solid #bbb; font-size: 1.5em; font-weight: normal; }
.day { margin: 1.6em 0 .1em; font-size: 1.05em; }
.details { margin: 0; color: #555; font-size: .85em; font-style: italic; }
.details + p { margin-top: .4em; }
.message { margin: .35em 0; }
.message p { display: inline; white-space: pre-line; }
.typed, .message .typed { white-space: pre-wrap; }
h1, h2, h3, h4, h5, h6, .details { break-after: avoid; }
h5, h6 { margin: .9em 0 .3em; font-size: 1em; }
p { margin: .6em 0; orphans: 2; widows: 2; }
img { display: block; max-width: 100%; max-height: 11cm; margin: .8em auto; break-inside: avoid; }
blockquote { margin: .6em 0; padding-left: 1em; border-left: 2px solid #bbb; }
pre { white-space: pre-wrap; }
table { border-collapse: collapse; }
td, th { padding: .2em .6em; border: 1px solid #bbb; }
`;
