import { Component, type ComponentType, lazy, type ReactNode } from 'react';

interface FailureBoundaryProps {
  fallback: ReactNode;
  /** After a failure, the children are tried again when this changes. */
  attempt?: number;
  children: ReactNode;
}

/** Without it, a lazy chunk that cannot be fetched would leave a blank in the page. */
export class FailureBoundary extends Component<FailureBoundaryProps, { hasFailed: boolean }> {
  override state = { hasFailed: false };

  static getDerivedStateFromError(): { hasFailed: boolean } {
    return { hasFailed: true };
  }

  override componentDidUpdate({ attempt }: FailureBoundaryProps): void {
    if (this.state.hasFailed && attempt !== this.props.attempt) this.setState({ hasFailed: false });
  }

  override render(): ReactNode {
    return this.state.hasFailed ? this.props.fallback : this.props.children;
  }
}

/** `lazy` for a named export, since no module here has a default one. */
export function lazyPart<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): ComponentType<Props> {
  return lazy(async () => ({ default: await load() }));
}
