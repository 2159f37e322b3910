package dev.pannier.conformance.graphs;

import java.util.AbstractMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Date;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.PriorityQueue;
import java.util.Properties;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.atomic.AtomicReference;

/** What a node of a random graph can be. */
enum Shape {
  HASHED_BY_IDENTITY,
  HASHED_BY_ID,
  HASHED_LATE,
  HASHED_LATE_LENIENTLY,
  NOT_SERIALIZABLE,
  HOOKED,
  PUTS_FIELDS,
  COUNTING,
  RESOLVES_TO_ITSELF,
  CONSTANT,
  REPLACED,
  EXTERNAL,
  FAILURE,
  OWN_LIST,
  OWN_SET,
  OWN_MAP,
  OWN_SORTED_MAP,
  DATE,
  LONG_STRING,
  INT_ARRAY,
  ARRAY,
  ATOMIC_REFERENCE,
  ENTRY,
  ARRAY_LIST,
  LINKED_LIST,
  VECTOR,
  STACK,
  COPY_ON_WRITE_LIST,
  ARRAY_DEQUE,
  CONCURRENT_QUEUE,
  BLOCKING_DEQUE,
  BLOCKING_QUEUE,
  PRIORITY_QUEUE,
  PRIORITY_BLOCKING_QUEUE,
  HASH_SET,
  LINKED_HASH_SET,
  TREE_SET,
  SKIP_LIST_SET,
  COPY_ON_WRITE_SET,
  CONCURRENT_SET,
  SET_FROM_MAP,
  HASH_MAP,
  LINKED_HASH_MAP,
  TREE_MAP,
  CONCURRENT_MAP,
  SKIP_LIST_MAP,
  IDENTITY_MAP,
  HASHTABLE,
  PROPERTIES,
  // The rest are made from their contents.
  RECORD,
  LAMBDA,
  PROXY,
  OPTIONAL,
  LIST_OF,
  SET_OF,
  MAP_OF,
  SINGLETON_LIST,
  SINGLETON_SET,
  SINGLETON_MAP,
  GUAVA_LIST,
  GUAVA_SET,
  GUAVA_MAP,
  COPIES,
  AS_LIST,
  UNMODIFIABLE,
  SYNCHRONIZED,
  CHECKED;

  /** Returns an instance that points to nothing yet, or null if it is made from its contents. */
  Object empty(int id, int size) {
    return switch (this) {
      case HASHED_BY_IDENTITY -> new Nodes.HashedByIdentity(id);
      case HASHED_BY_ID -> new Nodes.HashedById(id);
      case HASHED_LATE -> new Nodes.HashedLate(id);
      case HASHED_LATE_LENIENTLY -> new Nodes.HashedLateLeniently(id);
      case NOT_SERIALIZABLE -> new Nodes.NotSerializable();
      case HOOKED -> new Nodes.Hooked(id);
      case PUTS_FIELDS -> new Nodes.PutsFields();
      case COUNTING -> new Nodes.Counting();
      case RESOLVES_TO_ITSELF -> new Nodes.ResolvesToItself(id);
      case CONSTANT -> Nodes.Constant.INSTANCE;
      case REPLACED -> new Nodes.Replaced(id);
      case EXTERNAL -> new Nodes.External();
      case FAILURE -> new Nodes.Failure(id);
      case OWN_LIST -> new Nodes.OwnList();
      case OWN_SET -> new Nodes.OwnSet();
      case OWN_MAP -> new Nodes.OwnMap();
      case OWN_SORTED_MAP -> new Nodes.OwnSortedMap();
      case DATE -> new Date(id);
      case LONG_STRING -> "long ".repeat(20) + id;
      case INT_ARRAY -> new int[] {id};
      case ARRAY -> new Object[size];
      case ATOMIC_REFERENCE -> new AtomicReference<>();
      case ENTRY -> new AbstractMap.SimpleEntry<>(id, null);
      case ARRAY_LIST -> new ArrayList<>();
      case LINKED_LIST -> new LinkedList<>();
      case VECTOR -> new Vector<>();
      case STACK -> new Stack<>();
      case COPY_ON_WRITE_LIST -> new CopyOnWriteArrayList<>();
      case ARRAY_DEQUE -> new ArrayDeque<>();
      case CONCURRENT_QUEUE -> new ConcurrentLinkedQueue<>();
      case BLOCKING_DEQUE -> new LinkedBlockingDeque<>();
      case BLOCKING_QUEUE -> new ArrayBlockingQueue<>(size + 1);
      case PRIORITY_QUEUE -> new PriorityQueue<>(Nodes.ById.INSTANCE);
      case PRIORITY_BLOCKING_QUEUE -> new PriorityBlockingQueue<>(1, Nodes.ById.INSTANCE);
      case HASH_SET -> new HashSet<>();
      case LINKED_HASH_SET -> new LinkedHashSet<>();
      case TREE_SET -> new TreeSet<>(Nodes.ById.INSTANCE);
      case SKIP_LIST_SET -> new ConcurrentSkipListSet<>(Nodes.ById.INSTANCE);
      case COPY_ON_WRITE_SET -> new CopyOnWriteArraySet<>();
      case CONCURRENT_SET -> ConcurrentHashMap.newKeySet();
      case SET_FROM_MAP -> Collections.newSetFromMap(new HashMap<>());
      case HASH_MAP -> new HashMap<>();
      case LINKED_HASH_MAP -> new LinkedHashMap<>();
      case TREE_MAP -> new TreeMap<>(Nodes.ById.INSTANCE);
      case CONCURRENT_MAP -> new ConcurrentHashMap<>();
      case SKIP_LIST_MAP -> new ConcurrentSkipListMap<>(Nodes.ById.INSTANCE);
      case IDENTITY_MAP -> new IdentityHashMap<>();
      case HASHTABLE -> new Hashtable<>();
      case PROPERTIES -> new Properties();
      default -> null;
    };
  }

  /** Returns whether a reader, too, can only make it after its contents. */
  boolean isLate() {
    return switch (this) {
      case RECORD, REPLACED, LAMBDA, OPTIONAL, LIST_OF, SET_OF, MAP_OF -> true;
      case SINGLETON_LIST, SINGLETON_SET, SINGLETON_MAP -> true;
      case GUAVA_LIST, GUAVA_SET, GUAVA_MAP -> true;
      default -> false;
    };
  }
}
