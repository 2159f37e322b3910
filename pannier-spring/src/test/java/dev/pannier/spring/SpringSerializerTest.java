package dev.pannier.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.acme.other.Foreign;
import dev.pannier.IncompatibleClassException;
import dev.pannier.ObjectSerializer;
import dev.pannier.Pannier;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.junit.jupiter.api.Test;
import org.springframework.core.serializer.support.DeserializingConverter;
import org.springframework.core.serializer.support.SerializingConverter;

class SpringSerializerTest {
  private final ObjectSerializer serializer = Pannier.builder().allow("com.acme.**").build();

  @Test
  void servesSpringsConverters() {
    SpringSerializer<Object> adapter = new SpringSerializer<>(serializer, Object.class);

    byte[] bytes = new SerializingConverter(adapter).convert(new Foreign(7));

    assertThat(bytes).isEqualTo(serializer.serialize(new Foreign(7)));
    assertThat(new DeserializingConverter(adapter).convert(bytes)).isEqualTo(new Foreign(7));
  }

  @Test
  void leavesTheStreamOpen() throws IOException {
    InputStream in = new BufferedInputStream(new ByteArrayInputStream(serializer.serialize("a")));

    assertThat(new SpringSerializer<>(serializer, String.class).deserialize(in)).isEqualTo("a");
    assertThat(in.read()).isEqualTo(-1);
  }

  @Test
  void refusesAnotherType() {
    SpringSerializer<String> strings = new SpringSerializer<>(serializer, String.class);

    assertThatThrownBy(() -> strings.deserializeFromByteArray(serializer.serialize(1)))
        .isInstanceOf(IncompatibleClassException.class);
  }
}
