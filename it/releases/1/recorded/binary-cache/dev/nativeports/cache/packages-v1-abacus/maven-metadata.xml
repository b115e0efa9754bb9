<?xml version="1.0" encoding="UTF-8"?>
<metadata>
  <groupId>dev.nativeports.cache</groupId>
  <artifactId>packages-v1-abacus</artifactId>
  <versioning>
    <release>a07583255d6c8aaff56889ddc2d72b99</release>
    <versions>
      <version>a07583255d6c8aaff56889ddc2d72b99</version>
    </versions>
    <lastUpdated>20261225205658</lastUpdated>
  </versioning>
</metadata>
