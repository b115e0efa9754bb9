package dev.nativeports.bind.emit;

import dev.nativeports.bind.api.InterfaceAnalysis;
import dev.nativeports.platform.Triplet;

/** What the writers of one port's bindings share. */
record WriterContext(
        String className,
        InterfaceAnalysis analysis,
        Triplet triplet,
        TypeMapper types,
        PlatformNumbers numbers,
        Natives natives,
        SharedBodies bodies,
        Glue glue,
        Imports imports,
        Comments comments) {}
