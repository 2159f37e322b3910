package dev.pannier.cli.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.pannier.Pannier;
import dev.pannier.cli.Run;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.Date;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.TimeZone;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class InspectCommandTest {
  private static final String OWN = InspectCommandTest.class.getName() + "$";

  record Product(String name, DayOfWeek delivery) {}

  record Line(int count, Product product) {}

  static final class Link {
    int number;
    Link next;
  }

  static final class Hooked implements Serializable {
    int kept = 1;

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.defaultWriteObject();
      out.writeByte(7);
      out.writeObject("extra");
    }
  }

  private static final Product PUMP = new Product("pump", DayOfWeek.MONDAY);
  private static final List<Line> LINES = List.of(new Line(2, PUMP), new Line(3, PUMP));

  @Test
  void printsAMessageWithWhatIsSharedMarked(@TempDir Path directory) throws IOException {
    byte[] message = bytes(LINES);
    Path file = Files.write(directory.resolve("two words.bin"), message);

    assertThat(Run.of("inspect", file).output().replace(OWN, ""))
        .isEqualTo(
            """
            {
              "format": "pannier",
              "compression": "none",
              "checksum": false,
              "bytes": %d,
              "value": [
                {
                  "@class": "Line",
                  "count": 2,
                  "product": {
                    "@id": 2,
                    "@class": "Product",
                    "delivery": "MONDAY",
                    "name": "pump"
                  }
                },
                {
                  "@class": "Line",
                  "count": 3,
                  "product": {
                    "@ref": 2
                  }
                }
              ]
            }
            """
                .formatted(message.length));
  }

  @Test
  void showsEachKindOfValue() {
    Link loop = new Link();
    loop.next = loop;
    List<Object> itself = new ArrayList<>();
    itself.add(Collections.unmodifiableList(itself));
    Date date = new Date(0);

    assertThat(value(null)).isEqualTo("null");
    assertThat(value(loop)).isEqualTo("{'@id':0,'@class':'Link','number':0,'next':{'@ref':0}}");
    assertThat(value(itself))
        .isEqualTo("{'@id':0,'@class':'java.util.ArrayList','@items':[{'@ref':0}]}");
    assertThat(value(List.of(date, date)))
        .isEqualTo(
            "[{'@id':1,'@class':'java.util.Date','@value':'1970-01-01T00:00:00Z'},{'@ref':1}]");
    assertThat(value(new Hooked()))
        .isEqualTo("{'@class':'Hooked','kept':1,'@data':['Bw==','extra']}");
    assertThat(value(Map.of("@ref", 1))).isEqualTo("{'@@ref':1}");
    assertThat(value(Map.of(1, 'c'))).isEqualTo("{'@entries':[{'key':1,'value':'c'}]}");
    assertThat(value(Map.of("\uD800", 1))).isEqualTo("{'@entries':[{'key':'\\uD800','value':1}]}");
    assertThat(value(TimeZone.getTimeZone("Asia/Tokyo"))).isEqualTo("'Asia/Tokyo'");
    assertThat(value(new TreeSet<>(List.of(2, 1)))).isEqualTo("[1,2]");
    assertThat(value(EnumSet.of(DayOfWeek.MONDAY)))
        .isEqualTo("{'@enum':'java.time.DayOfWeek','@items':['MONDAY']}");
    assertThat(
            value(
                List.of(
                    Double.NaN,
                    Long.MIN_VALUE,
                    new BigDecimal("1.500"),
                    new AtomicLong(4),
                    new byte[] {1, 2},
                    ByteBuffer.wrap(new byte[] {1, 2}),
                    new float[] {0.1f},
                    new char[] {'h', 'i'},
                    LocalDate.of(2020, 2, 29),
                    new java.sql.Date(0),
                    Optional.empty(),
                    OptionalInt.of(5))))
        .isEqualTo(
            "['NaN',-9223372036854775808,1.500,4,'AQI=','AQI=',[0.1],'hi','2020-02-29',"
                + "'1970-01-01T00:00:00Z',null,5]");
    assertThat(value(new IllegalStateException("broken")))
        .contains("'@class':'java.lang.IllegalStateException'", "'broken'", "showsEachKindOfValue");
  }

  @Test
  void everyCharacterComesBackAndNoneCanSteerATerminal() throws IOException {
    StringBuilder all = new StringBuilder("\uD83D\uDE00 \uD83D");
    for (int c = Character.MAX_VALUE; c >= 0; c--) {
      all.append((char) c);
    }
    String key = "\u001B[2J\u009B\u202E\uD83D\uDE00\u007F\u00E9";
    Map<String, String> map = new LinkedHashMap<>(Map.of(key, all.toString()));

    String out = inspect(bytes(map));

    assertThat(out.replace("\n", ""))
        .doesNotContainPattern("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}]");
    assertThat(out).contains("\u00E9");
    assertThat(valuesOf(key, out)).containsExactly(all.toString());
  }

  @Test
  void aLongChainIsContinuedSoThatAnyParserCanReadIt() throws IOException {
    Link head = null;
    for (int i = 99_999; i >= 0; i--) {
      Link link = new Link();
      link.number = i;
      link.next = head;
      head = link;
    }
    byte[] message = bytes(head);

    String out = inspect(message);

    List<String> numbers = valuesOf("number", out);
    assertThat(numbers).hasSize(100_000).startsWith("0").endsWith("99999");
    assertThat(valuesOf("@id", out)).isNotEmpty().isEqualTo(valuesOf("@ref", out));
    assertThat(inspect(message, "--sizes")).contains("Link.number", "400,000").hasLineCount(8);
  }

  @Test
  void whatIsSharedIsPrintedOnce() {
    Object doubling = "x".repeat(100_000);
    for (int i = 0; i < 100; i++) {
      doubling = List.of(doubling, doubling);
    }

    assertThat(inspect(bytes(doubling)).length()).isLessThan(150_000);
    assertThat(value(Collections.nCopies(2, "x".repeat(150)).toArray())).doesNotContain("@");
  }

  @Test
  void printsTheSchema() {
    assertThat(compact(inspect(bytes(LINES), "--schema")))
        .endsWith(
            "'classes':[{'name':'Line','kind':'record','fields':{'count':'int','product':'Object'}},"
                + "{'name':'Product','kind':'record','fields':{'delivery':'Object','name':'Object'}},"
                + "{'name':'java.time.DayOfWeek','kind':'enum','constants':['MONDAY']}]}");
  }

  @Test
  void sizesAddUpAndTheLargestComesFirst() {
    byte[] message =
        bytes(
            List.of(
                LINES, new Hooked(), Map.of(1, new Product("p".repeat(5_000), null)), new Error()));

    List<String[]> rows =
        inspect(message, "--sizes").lines().skip(4).map(row -> row.split(" *\\| *")).toList();

    assertThat(rows.get(0)[1]).isEqualTo(OWN + "Product.name");
    assertThat(rows).anyMatch(row -> row[1].equals(OWN + "Line.count") && row[3].equals("8"));
    assertThat(rows.stream().mapToInt(row -> Integer.parseInt(row[3].replace(",", ""))).sum())
        .isEqualTo(message.length - 3);
  }

  @ParameterizedTest
  @CsvSource({"java, none", "java, gzip", "kryo, none", "kryo, zstd", "pannier, lz4"})
  void namesTheFormatAndCompression(String format, String compression) {
    byte[] message =
        Pannier.builder()
            .format(format)
            .compression(compression)
            .build()
            .serialize("a".repeat(999));

    assertThat(compact(inspect(message)))
        .startsWith("{'format':'%s','compression':'%s',".formatted(format, compression));
    if (!format.equals("pannier")) {
      assertThat(Run.withInput(message, "inspect", "--schema").error(1))
          .endsWith("the format %s and the compression %s".formatted(format, compression));
    }
  }

  @Test
  void takesBase64AsPeopleCopyIt() {
    byte[] noise = new byte[301];
    new Random(1).nextBytes(noise);
    byte[] message = bytes(noise);
    String plain = Base64.getEncoder().encodeToString(message);
    String mime = Base64.getMimeEncoder().encodeToString(message);
    String expected = inspect(message, "-");

    for (String text :
        List.of(
            plain,
            "\uFEFF" + mime + "\r\n",
            " " + plain.replaceAll("(.{7})", "$1 \t\u00A0"),
            Base64.getUrlEncoder().withoutPadding().encodeToString(message),
            '"' + mime.replace("\r\n", "\\r\\n").replace("/", "\\/") + "\"\n")) {
      assertThat(inspect(text.getBytes(UTF_8))).isEqualTo(expected);
      assertThat(Run.of("inspect", "--base64", text).output()).isEqualTo(expected);
    }
    assertThat(Run.of("inspect", "--base64", plain.substring(0, 9), plain.substring(9)).output())
        .isEqualTo(expected);
    byte[] slashes = bytes(new long[] {-1, -1});
    assertThat(Run.of("inspect", Base64.getEncoder().encodeToString(slashes)).output())
        .isEqualTo(inspect(slashes));
    assertThat(Run.of("inspect", "--base64", "9xEABWhlbGxv").output()).contains("\"hello\"");
  }

  @Test
  void errorsAreOneLine(@TempDir Path directory) {
    assertThat(Run.of("inspect").error(1)).contains("empty");
    assertThat(Run.of("inspect", "no\u001Bfile").error(1)).startsWith("There is no file no\\u001B");
    assertThat(Run.of("inspect", directory).error(1)).contains("pannier store");
    assertThat(Run.of("inspect", "--base64", "9xEA*").error(1)).contains("not Base64");
    assertThat(Run.withInput("{}".getBytes(UTF_8), "inspect").error(1)).contains("neither");
    assertThat(Run.withInput(new byte[] {-1, 2, 3}, "inspect").error(1)).endsWith("Java stream");
    assertThat(Run.of("inspect", "a", "--base64", "b").error(2)).contains("not both");
    assertThat(Run.of("inspect", "--schema", "--sizes").error(2)).contains("not both");
  }

  @Test
  void damageIsAnErrorOrAnotherValue() throws IOException {
    byte[] message = bytes(List.of(LINES, new Hooked(), Map.of("k", LocalDate.EPOCH)));
    Random random = new Random(1);
    for (int i = 0; i < 100; i++) {
      int at = random.nextInt(message.length);
      assertThat(Run.withInput(Arrays.copyOf(message, at), "inspect").error(1)).contains("damaged");

      byte[] changed = message.clone();
      changed[at] = (byte) random.nextInt();
      Run run = Run.withInput(changed, "inspect");
      if (run.status() == 0) {
        assertThat(valuesOf("bytes", run.out())).startsWith("" + message.length);
      } else {
        assertThat(run.error(1)).doesNotContain("Exception");
      }
    }
  }

  private static byte[] bytes(Object value) {
    return Pannier.builder().allow("dev.pannier.**").build().serialize(value);
  }

  private static String inspect(byte[] input, String... options) {
    List<String> arguments = new ArrayList<>(List.of("inspect"));
    arguments.addAll(List.of(options));
    return Run.withInput(input, arguments.toArray()).output();
  }

  private static String value(Object value) {
    return compact(inspect(bytes(value))).replaceFirst(".*?'value':(.*)}", "$1");
  }

  private static String compact(String json) {
    return json.replaceAll("\\s", "").replace('"', '\'').replace(OWN, "");
  }

  /** Parses with Jackson's default limits. */
  private static List<String> valuesOf(String name, String json) throws IOException {
    List<String> values = new ArrayList<>();
    try (JsonParser parser = new JsonFactory().createParser(json)) {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        if (token.isScalarValue() && name.equals(parser.currentName())) {
          values.add(parser.getText());
        }
      }
    }
    return values;
  }
}
