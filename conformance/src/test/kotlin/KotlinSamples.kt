package dev.pannier.conformance.libraries

import java.io.Serializable

object KotlinRegistry {
  val names = mutableListOf("a")
}

sealed interface KotlinState {
  data object Idle : KotlinState, Serializable

  data class Running(val since: Long, val tags: Set<String>, val next: KotlinState?) : KotlinState
}

enum class KotlinColour {
  RED {
    override fun toString() = "red"
  },
  GREEN,
}

@JvmInline value class KotlinId(val text: String)

data class KotlinOrder(val id: KotlinId, val count: UInt = 3u, val lines: List<Pair<String, Int>>) {
  val total by lazy { lines.sumOf { it.second } }

  companion object Factory
}

class KotlinHidden {
  private companion object

  fun companion(): Any = Companion
}

object KotlinSamples {
  @JvmStatic
  fun singletons(): List<Any> =
    listOf(
      KotlinRegistry,
      KotlinState.Idle,
      KotlinOrder,
      KotlinHidden().companion(),
      KotlinColour.RED,
      Unit,
      emptyList<Int>(),
      emptySet<Int>(),
      emptyMap<Int, Int>(),
      emptySequence<Int>(),
      naturalOrder<Int>(),
      reverseOrder<Int>(),
      kotlin.random.Random,
      kotlin.coroutines.EmptyCoroutineContext,
      Int.Companion,
    )

  @JvmStatic
  fun values(): List<Any> =
    listOf(
      KotlinState.Running(1, setOf("a", "b"), KotlinState.Idle),
      KotlinOrder(KotlinId("o-1"), lines = listOf("a" to 1, "b" to 2)),
      KotlinId("boxed"),
      KotlinColour.entries,
      buildList { addAll(1..3) },
      buildList { addAll(1..3) }.subList(1, 2),
      buildSet { addAll(1..3) },
      buildMap { put("a", 1) },
      ArrayDeque(listOf(1, 2)),
      listOf(1, 2).asReversed(),
      intArrayOf(1, 2).asList(),
      sortedSetOf(reverseOrder(), 1, 2),
      1..5,
      10L downTo 1 step 2,
      'a'..'f',
      Triple(1, null, Unit),
      Result.success(1),
      42uL,
      kotlin.time.Duration.parse("1h 30m"),
      KotlinVersion(1, 2, 3),
      String::class,
    )

  @JvmStatic
  fun functions(): List<(Int) -> Any?> {
    val offset = 40
    val untouched = lazy(@JvmSerializableLambda { "computed" })
    val pattern = Regex("\\d+", RegexOption.IGNORE_CASE)
    val order = KotlinOrder(KotlinId("o-1"), lines = listOf("a" to 1)).also { it.total }
    return listOf(
      @JvmSerializableLambda { it + offset },
      @JvmSerializableLambda { it * 2 },
      @JvmSerializableLambda { untouched.value },
      @JvmSerializableLambda { pattern.matches("$it") },
      @JvmSerializableLambda { order.total },
      Int::toString,
      "abcdef"::get,
    )
  }
}
