<?xml version="1.0" encoding="utf-8"?>
<Defs>
  <BodyDef>
    <defName>Wader</defName>
    <corePart>
      <def>Body</def>
      <parts>
        <li><def>Heart</def><coverage>0.03</coverage><depth>Inside</depth></li>
        <li><def>Lung</def><coverage>0.03</coverage><depth>Inside</depth></li>
        <li><def>Lung</def><coverage>0.03</coverage><depth>Inside</depth></li>
        <li>
          <def>Head</def><coverage>0.15</coverage>
          <parts>
            <li><def>Brain</def><coverage>0.2</coverage><depth>Inside</depth></li>
            <li><def>Beak</def><coverage>0.3</coverage></li>
          </parts>
        </li>
        <li><def>Leg</def><customLabel>left leg</customLabel><coverage>0.2</coverage></li>
        <li><def>Leg</def><customLabel>right leg</customLabel><coverage>0.2</coverage></li>
      </parts>
    </corePart>
  </BodyDef>

  <!-- Its only limb is its root, and all else that is outside hangs from its head. -->
  <BodyDef>
    <defName>Worm</defName>
    <corePart>
      <def>SnakeBody</def>
      <parts>
        <li><def>Heart</def><coverage>0.04</coverage><depth>Inside</depth></li>
        <li>
          <def>SnakeHead</def><coverage>0.2</coverage>
          <parts>
            <li><def>Brain</def><coverage>0.2</coverage><depth>Inside</depth></li>
            <li><def>SnakeMouth</def><coverage>0.3</coverage></li>
          </parts>
        </li>
      </parts>
    </corePart>
  </BodyDef>
</Defs>
