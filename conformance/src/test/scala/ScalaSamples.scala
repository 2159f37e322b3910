package dev.pannier.conformance.libraries

import scala.collection.{concurrent, immutable, mutable}
import scala.concurrent.duration._
import scala.jdk.CollectionConverters._

object ScalaRegistry { val names = mutable.Buffer("a") }

object ScalaColour extends Enumeration { val Red, Green = Value }

sealed trait ScalaState
case object ScalaIdle extends ScalaState
final case class ScalaRunning(since: Long, tags: Set[String], next: Option[ScalaState])
    extends ScalaState {
  lazy val label: String = tags.mkString("+")
}

final class ScalaId(val text: String) extends AnyVal { override def toString: String = text }

object ScalaSamples {
  object Nested

  def singletons: java.util.List[Any] = List[Any](
    ScalaRegistry, ScalaIdle, ScalaRunning, Nested, ScalaColour, ScalaColour.Green, None, Nil, (),
    Map.empty, Set.empty, Vector.empty, Ordering.Int, Duration.Inf, scala.reflect.ClassTag.Int
  ).asJava

  def values: java.util.List[Any] = {
    val many = 1 to 100
    val pairs = many.map(i => s"key $i" -> i)
    List[Any](
      ScalaRunning(1, Set("a", "b"), Some(ScalaIdle)), new ScalaId("boxed"),
      ScalaColour.ValueSet(ScalaColour.Red), (1, "a", None), (1, 2L), Left(1), scala.util.Success(1),
      BigInt(2).pow(100), BigDecimal("1.500"), 3.seconds, Symbol("a"),
      many, 1L until 9L by 2, many.toList, (1 to 20000).toList, many.toVector, Set(1, 2), many.toSet,
      Map(1 -> 2), pairs.toMap, many.to(LazyList).force, many.to(immutable.Queue),
      many.to(immutable.ArraySeq), many.to(immutable.BitSet), many.to(immutable.ListSet),
      immutable.TreeSet(1, 2)(Ordering.Int.reverse), pairs.to(immutable.TreeMap),
      pairs.to(immutable.ListMap), pairs.to(immutable.VectorMap), pairs.to(immutable.TreeSeqMap),
      immutable.IntMap(1 -> "a"), immutable.LongMap(1L -> "a"), Map(1 -> 2).withDefaultValue(0),
      many.to(mutable.ArrayBuffer), many.to(mutable.ListBuffer), many.to(mutable.ArrayDeque),
      many.to(mutable.Queue), many.to(mutable.Stack), many.to(mutable.HashSet),
      many.to(mutable.LinkedHashSet), many.to(mutable.TreeSet), many.to(mutable.BitSet),
      pairs.to(mutable.HashMap), pairs.to(mutable.LinkedHashMap), pairs.to(mutable.TreeMap),
      pairs.to(concurrent.TrieMap), mutable.LongMap(1L -> "a"), mutable.UnrolledBuffer(1, 2),
      new StringBuilder("text"), many.asJava, pairs.toMap.asJava
    ).asJava
  }

  def functions: java.util.List[Int => Any] = {
    val offset = 40
    val state = ScalaRunning(1, Set("a", "b"), None)
    val endless = LazyList.from(1).map(_ * 2)
    val pattern = "\\d+".r
    val byIdentity = new ScalaToken
    val (immutableSet, mutableSet) = ((1 to 9).toSet[Any] + byIdentity, mutable.Set[Any](byIdentity))
    List[Int => Any](
      _ + offset,
      _ => state.label,
      endless(_),
      i => pattern.matches(i.toString),
      _ => immutableSet(byIdentity) && mutableSet(byIdentity),
      { case 3 => "three" }: PartialFunction[Int, Any]
    ).asJava
  }
}

final class ScalaToken extends Serializable
