/** Short forms that are not simply how a name begins. Each line has the full names, then the short ones. */
const TABLE = `
  william: bill billy liam
  robert: bob bobby
  richard: dick rick ricky
  edward edmund: ned ted teddy eddie
  theodore: ted teddy
  james: jim jimmy jamie
  john: jack johnny
  henry: harry hal hank
  charles: charlie chuck
  charlotte: charlie lottie
  michael: mike mick mickey
  nicholas nicola: nick nicky
  anthony antonio: tony
  andrew: andy drew
  joseph: joe joey
  david: dave
  stephen: steve
  thomas: tom tommy
  lawrence: larry
  alexander alexandra: sasha sandy xander
  francis frances: frank frankie fanny
  margaret: maggie meg peg peggy
  elizabeth: liz lizzie beth betty bess libby
  katherine catherine kathryn: kate katie kitty
  philippa: pip pippa
  rebecca: becky becca bex
  susan susannah: sue susie
  victoria: vicky tori
  patricia: trish tricia
  eleanor helen: nell ellie
  mary: molly polly
  dorothy: dot dottie
  abigail: abby
  amanda: mandy
  francisco: paco
  jose: pepe
  giuseppe: beppe`;

const PAIRS = new Set(
  TABLE.trim()
    .split('\n')
    .flatMap((line) => {
      const [full = [], short = []] = line.split(':').map((side) => side.trim().split(' '));
      return full.flatMap((name) => short.map((nickname) => `${nickname} ${name}`));
    }),
);

/** Both as lower-case single words: "mel" for "melanie", "debs" for "deborah", "bill" for "william". */
export function isNicknameOf(short: string, full: string): boolean {
  if (PAIRS.has(`${short} ${full}`)) return true;
  const stem = short.replace(/(.)\1?(?:ie|y|s)$/, '$1');
  return [short, stem].some(
    (start) => start.length >= 3 && full.length >= short.length + 2 && full.startsWith(start),
  );
}
