package dev.nativeports.bindings.emit;

import dev.nativeports.bindings.api.Analysis;
import dev.nativeports.model.Triplet;

/** What the writers of one port's bindings share. */
record Context(
        Analysis analysis,
        Triplet triplet,
        TypeMapper types,
        Numbers numbers,
        Natives natives,
        Glue glue,
        Comments comments) {}
