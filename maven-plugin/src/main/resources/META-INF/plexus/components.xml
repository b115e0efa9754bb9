<?xml version="1.0" encoding="UTF-8"?>
<!-- Not a Sisu index: Maven 3.8 scans an indexed class with an ASM that skips Java 17 class files without a word. -->
<component-set>
  <components>
    <component>
      <role>org.apache.maven.AbstractMavenLifecycleParticipant</role>
      <role-hint>nativeports</role-hint>
      <implementation>dev.nativeports.maven.BindParticipant</implementation>
    </component>
    <component>
      <role>org.apache.maven.execution.MojoExecutionListener</role>
      <role-hint>nativeports</role-hint>
      <implementation>dev.nativeports.maven.JarShortcut</implementation>
    </component>
    <component>
      <role>org.apache.maven.project.RepositorySessionDecorator</role>
      <role-hint>nativeports</role-hint>
      <implementation>dev.nativeports.maven.EclipseReload</implementation>
      <requirements>
        <requirement>
          <role>org.apache.maven.plugin.LegacySupport</role>
          <field-name>current</field-name>
        </requirement>
      </requirements>
    </component>
  </components>
</component-set>
