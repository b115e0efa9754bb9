package dev.nativeports.registry;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the POM or the command line says that ports come from. */
public record PomRegistries(
        List<Path> overlayPorts, @Nullable RegistrySetting defaultRegistry, List<RegistrySetting> registries) {}
