package dev.pannier.benchmarks.byhand;

import static dev.pannier.benchmarks.byhand.ByHand.field;
import static dev.pannier.benchmarks.byhand.Message.ARRAY_LIST;
import static dev.pannier.benchmarks.byhand.Message.INT;
import static dev.pannier.benchmarks.byhand.Message.LONG;

import dev.pannier.benchmarks.model.Cart;
import dev.pannier.benchmarks.model.Item;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;

/** The workload {@code cart}. */
final class CartCode {
  static final Type CART = Type.of(new Cart());
  private static final VarHandle CART_ID = field(Cart.class, "id");
  private static final VarHandle CART_TOTAL = field(Cart.class, "total");
  private static final VarHandle CART_DATE = field(Cart.class, "date");
  private static final VarHandle CART_ITEMS = field(Cart.class, "items");

  private static final Type ITEM = Type.of(new Item());
  private static final VarHandle ITEM_COST = field(Item.class, "cost");
  private static final VarHandle ITEM_IN_STOCK = field(Item.class, "inStock");
  private static final VarHandle ITEM_QUANTITY = field(Item.class, "quantity");
  private static final VarHandle ITEM_NAME = field(Item.class, "name");
  private static final VarHandle ITEM_URL = field(Item.class, "url");

  private CartCode() {}

  static void write(Output out, Cart cart) {
    if (!out.open(cart, CART)) {
      return;
    }
    byte[] bytes = out.bytes;
    int at = out.skip(16);
    LONG.set(bytes, at, (long) CART_ID.get(cart));
    LONG.set(bytes, at + 8, (long) CART_TOTAL.get(cart));
    out.date((Date) CART_DATE.get(cart));
    List<?> items = (List<?>) CART_ITEMS.get(cart);
    for (int i = 0, size = out.open(items); i < size; i++) {
      write(out, (Item) items.get(i));
    }
  }

  /** Reads what follows the definition. */
  static Cart read(Input in) {
    Cart cart = in.add(new Cart());
    byte[] bytes = in.bytes;
    int at = in.skip(16);
    CART_ID.set(cart, (long) LONG.get(bytes, at));
    CART_TOTAL.set(cart, (long) LONG.get(bytes, at + 8));
    CART_DATE.set(cart, in.date());
    CART_ITEMS.set(cart, in.takes(ARRAY_LIST) ? readItems(in) : (List<?>) in.earlier());
    return cart;
  }

  private static List<?> readItems(Input in) {
    int size = in.count();
    List<Item> items = in.add(new ArrayList<>(size));
    for (int i = 0; i < size; i++) {
      items.add(readItem(in));
    }
    return items;
  }

  private static void write(Output out, Item item) {
    if (!out.open(item, ITEM)) {
      return;
    }
    byte[] bytes = out.bytes;
    int at = out.skip(13);
    LONG.set(bytes, at, (long) ITEM_COST.get(item));
    bytes[at + 8] = (byte) ((boolean) ITEM_IN_STOCK.get(item) ? 1 : 0);
    INT.set(bytes, at + 9, (int) ITEM_QUANTITY.get(item));
    out.string((String) ITEM_NAME.get(item));
    out.string((String) ITEM_URL.get(item));
  }

  private static Item readItem(Input in) {
    if (!in.opens(ITEM)) {
      return (Item) in.earlier();
    }
    Item item = in.add(new Item());
    byte[] bytes = in.bytes;
    int at = in.skip(13);
    ITEM_COST.set(item, (long) LONG.get(bytes, at));
    ITEM_IN_STOCK.set(item, bytes[at + 8] != 0);
    ITEM_QUANTITY.set(item, (int) INT.get(bytes, at + 9));
    ITEM_NAME.set(item, in.string());
    ITEM_URL.set(item, in.string());
    return item;
  }
}
