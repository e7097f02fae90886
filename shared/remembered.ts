/** A pure function that answers again from memory, and starts afresh once it holds `most` answers. */
export function remembered<Answer>(work: (key: string) => Answer, most = 2000): (key: string) => Answer {
  const answers = new Map<string, Answer>();
  return (key) => {
    let answer = answers.get(key);
    if (answer !== undefined) return answer;
    if (answers.size >= most) answers.clear();
    // A slice of a message would keep all of it alive, and so would the slices of that in the answer.
    const copy = structuredClone(key);
    answers.set(copy, (answer = work(copy)));
    return answer;
  };
}
