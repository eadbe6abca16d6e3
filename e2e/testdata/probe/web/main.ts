import { join } from "tickwire";
import probe from "tickwire/probe";

const joining = (options = {}) => join(probe, options);
try {
  Object.assign(window, { joining, room: await joining() });
} catch (error) {
  Object.assign(window, { failure: error });
}
