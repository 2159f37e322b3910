package dev.pannier.benchmarks.harness;

import dev.pannier.benchmarks.contender.Contender;
import dev.pannier.benchmarks.workload.Workload;
import java.io.Serializable;

/** One figure to measure. */
public record Cell(Contender contender, Workload workload, Operation operation)
    implements Serializable {}
