import "../../ui/theme.css";
import "../../ui/controls.css";
import "../../ui/console/console.css";
import { followLinksInPlace } from "../../runtime/console/location";
import { mount } from "../../ui/mount";
import { ConsoleApp } from "./ConsoleApp";

followLinksInPlace();
mount(<ConsoleApp />);
