package dev.pannier.hazelcast.internal.remote;

import com.hazelcast.core.HazelcastInstance;

/** What each member is asked about itself. It may be asked again, so it changes nothing. */
public interface Question<R> {
  R answerOf(HazelcastInstance member);
}
