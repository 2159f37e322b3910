package dev.pannier.hazelcast.internal.remote;

import static java.util.Objects.requireNonNull;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.core.HazelcastInstanceAware;
import org.jspecify.annotations.Nullable;

/** A parcel that knows the member where it runs. */
abstract class MemberParcel<T> extends Parcel<T> implements HazelcastInstanceAware {
  private @Nullable HazelcastInstance member;

  MemberParcel(@Nullable T content) {
    super(content);
  }

  @Override
  public final void setHazelcastInstance(HazelcastInstance member) {
    this.member = member;
  }

  final HazelcastInstance member() {
    return requireNonNull(member);
  }
}
