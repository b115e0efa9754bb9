package dev.nativeports.registry;

import dev.nativeports.api.RegistrySetting;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the POM or the command line says that ports come from. */
public record RegistrySettings(
        List<Path> overlayPorts, @Nullable RegistrySetting defaultRegistry, List<RegistrySetting> registries) {}
