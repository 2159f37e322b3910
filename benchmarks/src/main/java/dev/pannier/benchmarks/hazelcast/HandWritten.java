package dev.pannier.benchmarks.hazelcast;

import com.hazelcast.nio.ObjectDataInput;
import com.hazelcast.nio.ObjectDataOutput;
import com.hazelcast.nio.serialization.DataSerializable;
import com.hazelcast.nio.serialization.IdentifiedDataSerializable;
import com.hazelcast.nio.serialization.Portable;
import com.hazelcast.nio.serialization.PortableReader;
import com.hazelcast.nio.serialization.PortableWriter;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.Externalizable;
import java.io.IOException;
import java.io.ObjectInput;
import java.io.ObjectOutput;

/** The cart in each of Hazelcast's own ways, written as tightly as each allows. */
@SuppressWarnings({"deprecation", "removal"}) // Portable is a row of the published comparison.
final class HandWritten {
  static final int FACTORY = 1;
  static final int CART = 1;
  static final int ITEM = 2;

  private HandWritten() {}

  public static final class External extends Basket implements Externalizable {
    private static final long serialVersionUID = 1L;

    public External() {}

    @Override
    public void writeExternal(ObjectOutput out) throws IOException {
      write(out, this);
    }

    @Override
    public void readExternal(ObjectInput in) throws IOException {
      read(in, this);
    }
  }

  public static class Data extends Basket implements DataSerializable {
    private static final long serialVersionUID = 1L;

    @Override
    public void writeData(ObjectDataOutput out) throws IOException {
      write(out, this);
    }

    @Override
    public void readData(ObjectDataInput in) throws IOException {
      read(in, this);
    }
  }

  public static final class Identified extends Data implements IdentifiedDataSerializable {
    private static final long serialVersionUID = 1L;

    @Override
    public int getFactoryId() {
      return FACTORY;
    }

    @Override
    public int getClassId() {
      return CART;
    }
  }

  static final class PortableCart extends Basket implements Portable {
    private static final long serialVersionUID = 1L;

    static PortableCart of(Basket basket) {
      PortableCart cart = basket.copyTo(new PortableCart());
      cart.items.replaceAll(line -> line.copyTo(new PortableItem()));
      return cart;
    }

    @Override
    public int getFactoryId() {
      return FACTORY;
    }

    @Override
    public int getClassId() {
      return CART;
    }

    @Override
    @SuppressWarnings("CollectionToArraySafeParameter") // They are all portable.
    public void writePortable(PortableWriter out) throws IOException {
      out.writeLong("id", id);
      out.writeLong("total", total);
      out.writeLong("date", date.getTime());
      out.writePortableArray("items", items.toArray(new Portable[0]));
    }

    @Override
    public void readPortable(PortableReader in) throws IOException {
      id = in.readLong("id");
      total = in.readLong("total");
      date.setTime(in.readLong("date"));
      for (Portable item : in.readPortableArray("items")) {
        items.add((Line) item);
      }
    }
  }

  static final class PortableItem extends Basket.Line implements Portable {
    private static final long serialVersionUID = 1L;

    @Override
    public int getFactoryId() {
      return FACTORY;
    }

    @Override
    public int getClassId() {
      return ITEM;
    }

    @Override
    public void writePortable(PortableWriter out) throws IOException {
      out.writeLong("cost", cost);
      out.writeInt("quantity", quantity);
      out.writeBoolean("inStock", inStock);
      out.writeString("name", name);
      out.writeString("url", url);
    }

    @Override
    public void readPortable(PortableReader in) throws IOException {
      cost = in.readLong("cost");
      quantity = in.readInt("quantity");
      inStock = in.readBoolean("inStock");
      name = in.readString("name");
      url = in.readString("url");
    }
  }

  private static void write(DataOutput out, Basket basket) throws IOException {
    out.writeLong(basket.id);
    out.writeLong(basket.total);
    out.writeLong(basket.date.getTime());
    out.writeInt(basket.items.size());
    for (Basket.Line line : basket.items) {
      out.writeLong(line.cost);
      out.writeInt(line.quantity);
      out.writeBoolean(line.inStock);
      out.writeUTF(line.name);
      out.writeUTF(line.url);
    }
  }

  private static void read(DataInput in, Basket basket) throws IOException {
    basket.id = in.readLong();
    basket.total = in.readLong();
    basket.date.setTime(in.readLong());
    for (int left = in.readInt(); left > 0; left--) {
      Basket.Line line = new Basket.Line();
      line.cost = in.readLong();
      line.quantity = in.readInt();
      line.inStock = in.readBoolean();
      line.name = in.readUTF();
      line.url = in.readUTF();
      basket.items.add(line);
    }
  }
}
