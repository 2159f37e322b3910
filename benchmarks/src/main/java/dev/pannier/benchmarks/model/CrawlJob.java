package dev.pannier.benchmarks.model;

import java.io.File;
import java.io.Serializable;
import java.math.MathContext;
import java.math.RoundingMode;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.Properties;
import java.util.Random;
import java.util.TimeZone;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.regex.Pattern;

/** JDK types that serializers seldom have a fast path for. */
public final class CrawlJob implements Serializable {
  private static final long serialVersionUID = 1L;

  private URI start;
  private Pattern links;
  private InetAddress address;
  private Calendar due;
  private File output;
  private MathContext precision;
  private Properties headers;
  private AtomicLongArray counts;

  public static CrawlJob random(Random random) {
    CrawlJob job = new CrawlJob();
    job.start = URI.create(Texts.letters(random, "https://example.com/docs?page=", 8));
    job.links = Pattern.compile(Texts.letters(random, "/(\\w+)/\\d{2,4}/", 5));
    try {
      // From bytes, so that nothing is looked up. The range is kept for documentation.
      job.address =
          InetAddress.getByAddress(new byte[] {(byte) 192, 0, 2, (byte) random.nextInt()});
    } catch (UnknownHostException e) {
      throw new IllegalStateException("Four bytes are an address", e);
    }
    job.due = new GregorianCalendar(TimeZone.getTimeZone("Europe/Paris"), Locale.FRANCE);
    job.due.setTimeInMillis(1_700_000_000_000L + random.nextInt());
    job.output = new File("crawls", Texts.letters(random, "", 10));
    job.precision = new MathContext(random.nextInt(2, 20), RoundingMode.HALF_EVEN);
    job.headers = new Properties();
    job.headers.setProperty("Accept", "text/html");
    job.headers.setProperty("User-Agent", Texts.digits(random, "crawler/", 3));
    job.counts = new AtomicLongArray(random.longs(4, 0, 1_000).toArray());
    return job;
  }
}
