package dev.pannier.storage.spi;

import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An iterator over a source that is read a page at a time, and holds nothing open in between. */
public final class Pages<E> implements Iterator<E> {
  private final Function<@Nullable E, List<E>> pageAfter;
  private Iterator<E> page = Collections.emptyIterator();
  private @Nullable E last;
  private boolean ended;

  /**
   * Creates an iterator.
   *
   * @param pageAfter returns the elements that follow one, or the first ones if given null. An
   *     empty page is the end.
   */
  public Pages(Function<@Nullable E, List<E>> pageAfter) {
    this.pageAfter = pageAfter;
  }

  @Override
  public boolean hasNext() {
    if (!page.hasNext() && !ended) {
      page = pageAfter.apply(last).iterator();
      ended = !page.hasNext();
    }
    return !ended;
  }

  @Override
  public E next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    E next = page.next();
    last = next;
    return next;
  }
}
