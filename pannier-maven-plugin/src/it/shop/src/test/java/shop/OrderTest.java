package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.KryoSerializable;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class OrderTest {
  private final Kryo kryo = new Kryo();
  private final Output output = new Output(256);

  static class RushOrder extends Order {}

  @Test
  void includedClassesAreRewritten() {
    assertInstanceOf(KryoSerializable.class, new Order());
    assertFalse(new Draft() instanceof KryoSerializable);
  }

  @Test
  void anOrderRoundTripsWithKryoAlone() {
    List.of(Order.class, Line.class, Price.class, ArrayList.class).forEach(kryo::register);
    kryo.setReferences(true);
    Order order = new Order();
    order.id(7);
    Line line = new Line();
    line.order = order;
    line.price = new Price(250, "EUR");
    order.lines().add(line);

    kryo.writeObject(output, order);
    Order copy = kryo.readObject(new Input(output.toBytes()), Order.class);

    assertEquals(7, copy.id());
    assertEquals(line.price, copy.lines().get(0).price);
    assertSame(copy, copy.lines().get(0).order);
  }

  @Test
  void aSubclassCompiledLaterIsRefused() {
    kryo.register(RushOrder.class);
    assertThrows(KryoException.class, () -> kryo.writeObject(output, new RushOrder()));
  }
}
