/**
 * Reads rows a page at a time, each page by a query of its own, so that none holds a snapshot or a connection for
 * long. `read` gives up to `size` rows with ids above `after`, in the order of their ids.
 */
export async function* pagesOf<Id, Row extends { id: Id }>(
  start: Id,
  size: number,
  read: (after: Id, size: number) => Promise<Row[]>,
): AsyncIterable<Row[]> {
  for (let after = start; ; ) {
    const page = await read(after, size);
    yield page;
    if (page.length < size) return;
    after = page[size - 1].id;
  }
}
