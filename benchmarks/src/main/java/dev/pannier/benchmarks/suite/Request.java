package dev.pannier.benchmarks.suite;

import dev.pannier.benchmarks.contender.Contender;
import dev.pannier.benchmarks.harness.Jvm;
import dev.pannier.benchmarks.harness.Operation;
import dev.pannier.benchmarks.harness.Procedure;
import dev.pannier.benchmarks.workload.Workload;
import java.util.List;

/** What the user asked for. A list is empty where the choice was left to the suite. */
public record Request(
    List<Workload> workloads,
    List<Contender> contenders,
    List<Operation> operations,
    Procedure procedure,
    Jvm jvm) {

  List<Workload> workloadsOr(List<Workload> defaults) {
    return workloads.isEmpty() ? defaults : workloads;
  }

  List<Contender> contendersOr(List<Contender> defaults) {
    return contenders.isEmpty() ? defaults : contenders;
  }
}
