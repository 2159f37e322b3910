package dev.pannier.benchmarks.byhand;

import static dev.pannier.benchmarks.byhand.ByHand.field;
import static dev.pannier.benchmarks.byhand.Message.ARRAY_LIST;
import static dev.pannier.benchmarks.byhand.Message.INT;
import static dev.pannier.benchmarks.byhand.Message.LONG;

import dev.pannier.benchmarks.model.Image;
import dev.pannier.benchmarks.model.Media;
import dev.pannier.benchmarks.model.MediaContent;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;

/** The workload {@code media}. */
final class MediaCode {
  static final Type CONTENT = Type.of(new MediaContent());
  private static final VarHandle CONTENT_IMAGES = field(MediaContent.class, "images");
  private static final VarHandle CONTENT_MEDIA = field(MediaContent.class, "media");

  private static final Type IMAGE = Type.of(new Image());
  private static final VarHandle IMAGE_HEIGHT = field(Image.class, "height");
  private static final VarHandle IMAGE_WIDTH = field(Image.class, "width");
  private static final VarHandle IMAGE_SIZE = field(Image.class, "size");
  private static final VarHandle IMAGE_TITLE = field(Image.class, "title");
  private static final VarHandle IMAGE_URI = field(Image.class, "uri");

  private static final Type MEDIA = Type.of(new Media());
  private static final VarHandle MEDIA_BITRATE = field(Media.class, "bitrate");
  private static final VarHandle MEDIA_DURATION = field(Media.class, "duration");
  private static final VarHandle MEDIA_HAS_BITRATE = field(Media.class, "hasBitrate");
  private static final VarHandle MEDIA_HEIGHT = field(Media.class, "height");
  private static final VarHandle MEDIA_SIZE = field(Media.class, "size");
  private static final VarHandle MEDIA_WIDTH = field(Media.class, "width");
  private static final VarHandle MEDIA_COPYRIGHT = field(Media.class, "copyright");
  private static final VarHandle MEDIA_FORMAT = field(Media.class, "format");
  private static final VarHandle MEDIA_PLAYER = field(Media.class, "player");
  private static final VarHandle MEDIA_TITLE = field(Media.class, "title");
  private static final VarHandle MEDIA_URI = field(Media.class, "uri");
  private static final VarHandle MEDIA_PERSONS = field(Media.class, "persons");

  private static final Type.Choice<Image.Size> SIZES =
      new Type.Choice<>(Image.Size.SMALL, Image.Size.LARGE);
  private static final Type.Choice<Media.Player> PLAYERS =
      new Type.Choice<>(Media.Player.JAVA, Media.Player.FLASH);

  private MediaCode() {}

  static void write(Output out, MediaContent content) {
    if (!out.open(content, CONTENT)) {
      return;
    }
    List<?> images = (List<?>) CONTENT_IMAGES.get(content);
    for (int i = 0, size = out.open(images); i < size; i++) {
      write(out, (Image) images.get(i));
    }
    write(out, (Media) CONTENT_MEDIA.get(content));
  }

  /** Reads what follows the definition. */
  static MediaContent read(Input in) {
    MediaContent content = in.add(new MediaContent());
    CONTENT_IMAGES.set(content, in.takes(ARRAY_LIST) ? readImages(in) : (List<?>) in.earlier());
    CONTENT_MEDIA.set(content, readMedia(in));
    return content;
  }

  private static List<?> readImages(Input in) {
    int size = in.count();
    List<Image> images = in.add(new ArrayList<>(size));
    for (int i = 0; i < size; i++) {
      images.add(readImage(in));
    }
    return images;
  }

  private static void write(Output out, Image image) {
    if (!out.open(image, IMAGE)) {
      return;
    }
    byte[] bytes = out.bytes;
    int at = out.skip(8);
    INT.set(bytes, at, (int) IMAGE_HEIGHT.get(image));
    INT.set(bytes, at + 4, (int) IMAGE_WIDTH.get(image));
    out.constant((Image.Size) IMAGE_SIZE.get(image), SIZES);
    out.string((String) IMAGE_TITLE.get(image));
    out.string((String) IMAGE_URI.get(image));
  }

  private static Image readImage(Input in) {
    if (!in.opens(IMAGE)) {
      return (Image) in.earlier();
    }
    Image image = in.add(new Image());
    byte[] bytes = in.bytes;
    int at = in.skip(8);
    IMAGE_HEIGHT.set(image, (int) INT.get(bytes, at));
    IMAGE_WIDTH.set(image, (int) INT.get(bytes, at + 4));
    IMAGE_SIZE.set(image, in.constant(SIZES));
    IMAGE_TITLE.set(image, in.string());
    IMAGE_URI.set(image, in.string());
    return image;
  }

  private static void write(Output out, Media media) {
    if (!out.open(media, MEDIA)) {
      return;
    }
    byte[] bytes = out.bytes;
    int at = out.skip(29);
    INT.set(bytes, at, (int) MEDIA_BITRATE.get(media));
    LONG.set(bytes, at + 4, (long) MEDIA_DURATION.get(media));
    bytes[at + 12] = (byte) ((boolean) MEDIA_HAS_BITRATE.get(media) ? 1 : 0);
    INT.set(bytes, at + 13, (int) MEDIA_HEIGHT.get(media));
    LONG.set(bytes, at + 17, (long) MEDIA_SIZE.get(media));
    INT.set(bytes, at + 25, (int) MEDIA_WIDTH.get(media));
    out.string((String) MEDIA_COPYRIGHT.get(media));
    out.string((String) MEDIA_FORMAT.get(media));
    out.constant((Media.Player) MEDIA_PLAYER.get(media), PLAYERS);
    out.string((String) MEDIA_TITLE.get(media));
    out.string((String) MEDIA_URI.get(media));
    out.strings((List<?>) MEDIA_PERSONS.get(media));
  }

  private static Media readMedia(Input in) {
    if (!in.opens(MEDIA)) {
      return (Media) in.earlier();
    }
    Media media = in.add(new Media());
    byte[] bytes = in.bytes;
    int at = in.skip(29);
    MEDIA_BITRATE.set(media, (int) INT.get(bytes, at));
    MEDIA_DURATION.set(media, (long) LONG.get(bytes, at + 4));
    MEDIA_HAS_BITRATE.set(media, bytes[at + 12] != 0);
    MEDIA_HEIGHT.set(media, (int) INT.get(bytes, at + 13));
    MEDIA_SIZE.set(media, (long) LONG.get(bytes, at + 17));
    MEDIA_WIDTH.set(media, (int) INT.get(bytes, at + 25));
    MEDIA_COPYRIGHT.set(media, in.string());
    MEDIA_FORMAT.set(media, in.string());
    MEDIA_PLAYER.set(media, in.constant(PLAYERS));
    MEDIA_TITLE.set(media, in.string());
    MEDIA_URI.set(media, in.string());
    MEDIA_PERSONS.set(media, in.strings());
    return media;
  }
}
