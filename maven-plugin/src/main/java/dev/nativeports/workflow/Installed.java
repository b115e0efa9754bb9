package dev.nativeports.workflow;

import dev.nativeports.model.DisabledPort;
import dev.nativeports.model.InstalledPort;
import java.util.List;

/** The ports of the target triplet, dependencies first. */
public record Installed(List<InstalledPort> ports, List<DisabledPort> disabled) {}
