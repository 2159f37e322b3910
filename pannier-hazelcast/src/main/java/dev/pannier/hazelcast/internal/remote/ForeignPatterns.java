package dev.pannier.hazelcast.internal.remote;

import com.hazelcast.core.HazelcastInstance;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Asks, for each map that settings for other maps govern, the pattern that names those. */
public record ForeignPatterns(List<String> maps) implements Question<Map<String, String>> {
  @Override
  public Map<String, String> answerOf(HazelcastInstance member) {
    Map<String, String> foreign = new TreeMap<>();
    for (String map : maps) {
      String pattern = member.getConfig().findMapConfig(map).getName();
      if (pattern.contains("*") && !pattern.startsWith(Names.STORE)) {
        foreign.put(map, pattern);
      }
    }
    return foreign;
  }
}
