/** The share of spam and good pairs in the wrong order (1 - ROCA). Ties count half; NaN without both. */
export function rankingError(scores: ArrayLike<number>, isSpam: ArrayLike<boolean | number>): number {
  const order = Array.from(scores, (_, at) => at).sort((a, b) => scores[a] - scores[b]);
  let spamBelow = 0;
  let wrongPairs = 0;
  for (let start = 0, end = 0; start < order.length; start = end) {
    let tiedSpam = 0;
    do tiedSpam += Number(isSpam[order[end++]]);
    while (end < order.length && scores[order[end]] === scores[order[start]]);
    wrongPairs += (end - start - tiedSpam) * (spamBelow + tiedSpam / 2);
    spamBelow += tiedSpam;
  }
  return wrongPairs / (spamBelow * (order.length - spamBelow));
}
