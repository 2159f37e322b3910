package dev.pannier.cli.inspect;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.pannier.SerializationException;
import dev.pannier.cli.text.CommandException;
import dev.pannier.cli.text.Escapes;
import dev.pannier.cli.text.Terminal;
import dev.pannier.inspect.Envelope;
import dev.pannier.inspect.StoredMessage;
import java.io.IOException;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that choose how a message is shown, and the showing. */
@SuppressWarnings("NullAway.Init") // Picocli fills the fields.
public final class MessageView {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec spec;

  @Option(names = "--schema", description = "Print the message's classes and their fields.")
  private boolean schema;

  @Option(names = "--sizes", description = "Print which fields take the bytes.")
  private boolean sizes;

  /** Returns whether the user asked for anything but the value. */
  public boolean isChosen() {
    return schema || sizes;
  }

  public void print(byte[] bytes) throws IOException {
    if (schema && sizes) {
      throw new ParameterException(spec.commandLine(), "Give --schema or --sizes, not both");
    }
    try {
      print(bytes, Messages.envelope(bytes), Terminal.of(spec));
    } catch (SerializationException e) {
      throw new CommandException(Messages.describe(e));
    }
  }

  private void print(byte[] bytes, Envelope envelope, Terminal terminal) throws IOException {
    boolean isNative = envelope.format().equals(Messages.NATIVE);
    if (!isNative && isChosen()) {
      throw new CommandException(
          "Only the native format has a schema and sizes to show. This message has the format %s and the compression %s"
              .formatted(envelope.format(), envelope.compression()));
    }
    StoredMessage message = isNative ? Messages.open(bytes) : null;
    if (message != null && sizes) {
      new Sizes(message.root()).print(bytes.length, envelope.compression(), terminal);
      return;
    }
    int bodyLength = message == null ? envelope.body().length : 0;
    try (JsonGenerator json = Escapes.json(terminal.out())) {
      json.writeStartObject();
      json.writeStringField("format", envelope.format());
      json.writeStringField("compression", envelope.compression());
      json.writeBooleanField("checksum", envelope.hasChecksum());
      json.writeNumberField("bytes", bytes.length);
      if (message == null) {
        json.writeNumberField("bodyBytes", bodyLength);
      } else if (schema) {
        SchemaJson.write(message.classes(), json);
      } else {
        new GraphJson(json).write(message.root());
      }
      json.writeEndObject();
      json.writeRaw('\n');
    }
  }
}
