package dev.pannier.spring.batch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.acme.other.Foreign;
import dev.pannier.DamagedDataException;
import dev.pannier.Pannier;
import dev.pannier.PannierContext;
import dev.pannier.UnavailableClassException;
import dev.pannier.UnreadableFormatException;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.batch.core.repository.ExecutionContextSerializer;
import org.springframework.batch.core.repository.dao.DefaultExecutionContextSerializer;

class ExecutionContextSerializerTest {
  private static ExecutionContextSerializer following(Pannier.Builder application) {
    return new PannierExecutionContextSerializer(
        PannierContext.builder().serializer("s", application.build()).build());
  }

  @Test
  void writesAnyAllowedValueAsText() throws IOException {
    var serializer = following(Pannier.builder().format("java").allow("com.acme.**"));
    Map<String, Object> context = Map.of("place", new Foreign(1), "count", 7L, "name", "Zürich");

    byte[] text = serializer.serializeToByteArray(context);

    assertThat(new String(text, UTF_8)).isBase64();
    assertThat(serializer.deserializeFromByteArray(text)).isEqualTo(context);
    assertThatThrownBy(() -> following(Pannier.builder()).deserializeFromByteArray(text))
        .isInstanceOf(UnavailableClassException.class);
  }

  @Test
  void readsSpringsOwnContextsIfTheApplicationReadsJava() throws IOException {
    Map<String, Object> context = new HashMap<>(Map.of("count", 7L));
    byte[] old = new DefaultExecutionContextSerializer().serializeToByteArray(context);

    assertThat(following(Pannier.builder().alsoRead("java")).deserializeFromByteArray(old))
        .isEqualTo(context);
    assertThatThrownBy(() -> following(Pannier.builder()).deserializeFromByteArray(old))
        .isInstanceOf(UnreadableFormatException.class);
    assertThatThrownBy(
            () -> following(Pannier.builder()).deserializeFromByteArray("{}".getBytes(UTF_8)))
        .isInstanceOf(DamagedDataException.class);
  }
}
